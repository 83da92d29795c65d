"""The same questions as in `cuda`, for a device of any make."""

from gradus.cuda import device_count as device_count
from gradus.cuda import is_available as is_available
