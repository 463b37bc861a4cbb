// The last steps of edubook.read_digit: thicken, fit and center. The pad has
// no paper to remove. Keep the two alike; a browser test compares them.
// A picture is { width, height, pixels }, row by row, with 1 for ink.
"use strict";

window.padPrepare = (() => {
  const THICKEN_SIDE = 120;
  const MNIST_STROKE = 1 / 8;

  function picture(width, height) {
    return { width, height, pixels: new Float32Array(width * height) };
  }

  function at({ width, height, pixels }, x, y) {
    const inside = x >= 0 && x < width && y >= 0 && y < height;
    return inside ? pixels[y * width + x] : 0;
  }

  function forEachInk({ width, pixels }, visit) {
    for (let i = 0; i < pixels.length; i++) {
      if (pixels[i]) visit(i % width, Math.floor(i / width), pixels[i]);
    }
  }

  function pasted(source, width, height, left, top) {
    const result = picture(width, height);
    forEachInk(source, (x, y, ink) => {
      result.pixels[(top + y) * width + left + x] = ink;
    });
    return result;
  }

  function cropped(source) {
    let [left, top, right, bottom] = [source.width, source.height, -1, -1];
    forEachInk(source, (x, y) => {
      left = Math.min(left, x);
      right = Math.max(right, x);
      top = Math.min(top, y);
      bottom = Math.max(bottom, y);
    });
    return pasted(source, right - left + 1, bottom - top + 1, -left, -top);
  }

  // For each old pixel, the new ones that it feeds and with what share.
  // This is Pillow's box filter, along one axis.
  function shares(from, to) {
    const feeds = Array.from({ length: from }, () => []);
    const half = Math.max(from / to, 1) / 2;
    for (let index = 0; index < to; index++) {
      const middle = ((index + 0.5) * from) / to;
      const [start, stop] = [middle - half, middle + half].map(Math.round);
      for (let old = start; old < stop; old++) {
        feeds[old]?.push({ index, share: 1 / (stop - start) });
      }
    }
    return feeds;
  }

  function scaled(source, side) {
    const scale = side / Math.max(source.width, source.height);
    const [width, height] = [source.width, source.height].map((length) =>
      Math.max(1, Math.round(length * scale)));
    const columns = shares(source.width, width);
    const rows = shares(source.height, height);
    const result = picture(width, height);
    forEachInk(source, (x, y) => {
      for (const row of rows[y]) {
        for (const { index, share } of columns[x]) {
          result.pixels[row.index * width + index] += row.share * share;
        }
      }
    });
    return result;
  }

  function strokeWidth(mask) {
    let area = 0;
    let stairs = 0;
    forEachInk(mask, (x, y) => {
      area += 1;
      stairs += 4 - 2 * (at(mask, x + 1, y) + at(mask, x, y + 1));
    });
    return (2 * area) / ((stairs * Math.PI) / 4);
  }

  function thickened(mask) {
    const stroke = strokeWidth(mask) / Math.max(mask.width, mask.height);
    const missing = (MNIST_STROKE - stroke) / (1 - MNIST_STROKE);
    const radius = Math.max(0, (missing * THICKEN_SIDE) / 2);
    const reach = Math.floor(radius);
    const thin = scaled(mask, THICKEN_SIDE);
    const thick = picture(thin.width + 2 * reach, thin.height + 2 * reach);
    forEachInk(thin, (x, y, ink) => {
      if (ink <= 0.2) return;
      for (let down = -reach; down <= reach; down++) {
        const across = Math.floor(Math.sqrt(radius ** 2 - down ** 2));
        const middle = (y + reach + down) * thick.width + x + reach;
        thick.pixels.fill(1, middle - across, middle + across + 1);
      }
    });
    return cropped(thick);
  }

  function centeredByMass(fitted) {
    let [mass, column, row] = [0, 0, 0];
    forEachInk(fitted, (x, y, ink) => {
      mass += ink;
      column += x * ink;
      row += y * ink;
    });
    const start = (moment, length) =>
      Math.max(0, Math.min(Math.round(14 - moment / mass), 28 - length));
    const left = start(column, fitted.width);
    const top = start(row, fitted.height);
    return pasted(fitted, 28, 28, left, top);
  }

  // From a canvas's ImageData to 784 numbers, or to null if it is blank.
  return ({ width, height, data }) => {
    const mask = picture(width, height);
    for (let i = 0; i < width * height; i++) {
      if (data[4 * i + 3] > 127) mask.pixels[i] = 1;
    }
    if (!mask.pixels.includes(1)) return null;
    return centeredByMass(scaled(thickened(cropped(mask)), 20)).pixels;
  };
})();
