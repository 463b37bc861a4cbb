"""From a picture of one digit to what MNIST would hold."""
