"""From a picture of one digit, or its strokes, to what MNIST would hold."""
