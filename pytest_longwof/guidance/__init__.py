"""Skills, Genes and conditions."""
