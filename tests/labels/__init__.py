"""Label sets: the names, colours and layers of labels."""
