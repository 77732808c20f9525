"""Training word vectors: texts to numbers, numbers to a matrix of neighbours, and its SVD."""
