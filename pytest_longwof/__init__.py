"""Tell whether a model can finish long, verifiable work, and whether guidance helps."""
