"""What a task is: manifest, loading, families."""
