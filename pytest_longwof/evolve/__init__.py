"""Make guidance with a model: evolve Genes, write Skills."""
