"""Times and time zones in Russian and English messages."""

from orchestrator.timezones.run_start import start_time
from orchestrator.timezones.zones import local_zone

__all__ = ["local_zone", "start_time"]
