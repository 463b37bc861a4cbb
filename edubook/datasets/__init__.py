"""What a lesson needs from outside: MNIST and pretrained weights."""
