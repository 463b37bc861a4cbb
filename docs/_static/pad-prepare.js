// The last steps of edubook.read_digit: thicken, fit and center. The pad has
// no paper to remove. Keep the two alike; a browser test compares them.
// A picture is { width, height, pixels }, row by row, with 1 for ink.
"use strict";

window.padPrepare = (() => {
  const THICKEN_SIDE = 120;
  const MNIST_STROKE = 1 / 8;

  function picture(width, height, valueAt = () => 0) {
    const pixels = new Float32Array(width * height);
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) pixels[y * width + x] = valueAt(x, y);
    }
    return { width, height, pixels };
  }

  function at({ width, height, pixels }, x, y) {
    const inside = x >= 0 && x < width && y >= 0 && y < height;
    return inside ? pixels[y * width + x] : 0;
  }

  function forEachInk({ width, pixels }, visit) {
    pixels.forEach((ink, i) => {
      if (ink) visit(i % width, Math.floor(i / width), ink);
    });
  }

  function cropped(source) {
    let [left, top, right, bottom] = [source.width, source.height, -1, -1];
    forEachInk(source, (x, y) => {
      [left, right] = [Math.min(left, x), Math.max(right, x)];
      [top, bottom] = [Math.min(top, y), Math.max(bottom, y)];
    });
    return picture(right - left + 1, bottom - top + 1, (x, y) =>
      at(source, left + x, top + y));
  }

  // The old pixels that a new one averages, as in Pillow's box filter.
  function span(index, from, to) {
    const middle = ((index + 0.5) * from) / to;
    const half = Math.max(from / to, 1) / 2;
    return [Math.round(middle - half), Math.round(middle + half)];
  }

  function scaled(source, side) {
    const scale = side / Math.max(source.width, source.height);
    const [width, height] = [source.width, source.height].map((length) =>
      Math.max(1, Math.round(length * scale)));
    return picture(width, height, (x, y) => {
      const [left, right] = span(x, source.width, width);
      const [top, bottom] = span(y, source.height, height);
      let sum = 0;
      for (let v = top; v < bottom; v++) {
        for (let u = left; u < right; u++) sum += at(source, u, v);
      }
      return sum / ((right - left) * (bottom - top));
    });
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
    return picture(28, 28, (x, y) => at(fitted, x - left, y - top));
  }

  // From a canvas's ImageData to 784 numbers, or to null if it is blank.
  return ({ width, height, data }) => {
    const mask = picture(width, height, (x, y) =>
      data[4 * (y * width + x) + 3] > 127);
    if (!mask.pixels.includes(1)) return null;
    return centeredByMass(scaled(thickened(cropped(mask)), 20)).pixels;
  };
})();
