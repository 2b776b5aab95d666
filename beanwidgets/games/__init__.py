"""Three small games written with `bw.Rules`, to play, to read and to copy."""

from .beanstalk import Beanstalk
from .pig import Pig, hold_at
from .shut_the_box import ShutTheBox

__all__ = ["Beanstalk", "Pig", "ShutTheBox", "hold_at"]
