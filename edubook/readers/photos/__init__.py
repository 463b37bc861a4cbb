"""From a folder of photos to the tensors of a project."""
