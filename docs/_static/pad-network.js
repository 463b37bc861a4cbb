// Runs the layers that pad_layers.py writes: convolutions, with ReLU
// between them. padNetwork(layers) is a function from 784 pixels to logits.
"use strict";

window.padNetwork = (() => {
  function unpacked(base64) {
    const text = atob(base64);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    return new Float32Array(bytes.buffer);
  }

  function convolved(input, { weight, bias, size, stride }) {
    const channels = weight.length / bias.length / size ** 2;
    const side = Math.sqrt(input.length / channels);
    const output = [];
    for (let filter = 0; filter < bias.length; filter++) {
      for (let top = 0; top + size <= side; top += stride) {
        for (let left = 0; left + size <= side; left += stride) {
          let sum = bias[filter];
          let next = filter * channels * size * size;
          for (let channel = 0; channel < channels; channel++) {
            for (let y = top; y < top + size; y++) {
              const row = (channel * side + y) * side + left;
              for (let x = 0; x < size; x++) {
                sum += weight[next++] * input[row + x];
              }
            }
          }
          output.push(sum);
        }
      }
    }
    return Float32Array.from(output);
  }

  return (packed) => {
    const [first, ...rest] = packed.map((layer) => ({
      ...layer,
      weight: unpacked(layer.weight),
      bias: unpacked(layer.bias),
    }));
    const relu = (values) => values.map((value) => Math.max(0, value));
    return (pixels) => rest.reduce(
      (values, layer) => convolved(relu(values), layer),
      convolved(pixels, first),
    );
  };
})();
