"""Apple's."""

from gradus.cuda import is_available as is_available
