"""What the rules of any game raise. It stands alone, so that they stay pure."""


class IllegalMove(ValueError):
    pass
