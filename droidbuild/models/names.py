"""What a model is called in C and in Java."""


def c_name(name: str) -> str:
    word = "".join(c if c.isascii() and c.isalnum() else " " for c in name.lower())
    joined = "_".join(word.split())
    return joined if joined[:1].isalpha() else f"model_{joined}".rstrip("_")


def java_class(name: str) -> str:
    return "".join(word.capitalize() for word in c_name(name).split("_")) + "Model"
