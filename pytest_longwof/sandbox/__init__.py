"""Where untrusted code runs: one interface and its back ends."""
