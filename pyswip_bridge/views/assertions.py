def explain(a, b):
    return None
