"""The command line behind nox's docs, preview and pdf sessions."""

import argparse
import errno
import io
import os
import sys
from pathlib import Path

from bookbuild.book import TIME_LIMIT, Book
from bookbuild.build import build
from bookbuild.preview import preview
from bookbuild.workers import Workers
from bookcore import BookError

MAX_DEFAULT_WORKERS = 2  # each needs about 1.4 GB, and a share of any GPU


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(text)


def parse_arguments() -> argparse.Namespace:
    running = argparse.ArgumentParser(add_help=False)
    running.add_argument(
        "--build-folder", type=Path, default="build", help="default: build"
    )
    running.add_argument(
        "--workers",
        type=positive,
        default=min(os.cpu_count() or 1, MAX_DEFAULT_WORKERS),
        help="how many scripts run at once",
    )
    running.add_argument(
        "--time-limit",
        type=positive,
        default=TIME_LIMIT,
        help="seconds that one script may take (default: %(default)g)",
    )
    running.add_argument(
        "--seed-shift", type=int, default=0, help="add this to every seed"
    )
    parser = argparse.ArgumentParser(prog="bookbuild")
    parser.set_defaults(pages=[])
    commands = parser.add_subparsers(dest="command", required=True)
    docs = commands.add_parser("docs", parents=[running])
    docs.add_argument(
        "--publish",
        action="store_true",
        help="insist on full MNIST and pretrained weights",
    )
    watch = commands.add_parser("preview", parents=[running])
    watch.add_argument("pages", nargs="*", help="build only these pages")
    watch.add_argument("--once", action="store_true", help="do not watch")
    watch.add_argument("--port", type=int, default=8000)
    commands.add_parser("pdf", parents=[running])
    return parser.parse_args()


def run(arguments: argparse.Namespace) -> None:
    folder = arguments.build_folder.absolute()
    is_preview = arguments.command == "preview"
    book = Book(
        Path.cwd(),
        folder / ("preview" if is_preview else "unfinished"),
        Workers(arguments.workers),
        arguments.time_limit,
        tuple(arguments.pages),
        arguments.seed_shift,
    )
    try:
        if is_preview:
            preview(book, arguments.once, arguments.port)
        elif arguments.command == "pdf":
            from bookbuild.printing import add_pdfs  # it needs a browser

            add_pdfs(book)
        else:
            build(book, arguments.publish)
    finally:
        book.workers.stop()


if __name__ == "__main__":
    assert isinstance(sys.stdout, io.TextIOWrapper)
    sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    try:
        run(parse_arguments())
    except (BookError, OSError) as error:
        # However many files it spoiled, and whichever library met it.
        if os.strerror(errno.ENOSPC) in str(error):
            sys.exit("The build failed: the disk is full. Free some space.")
        sys.exit(f"The build failed: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
