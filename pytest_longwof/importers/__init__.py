"""Turn other benchmarks into task folders."""
