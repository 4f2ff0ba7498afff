"""A test, and all that can be done to it afterward: rulings, Fortune and stunts."""
