"""The detectors of the leak audit, one for each kind of leak."""
