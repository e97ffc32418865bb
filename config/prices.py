"""List prices of hosted models, from the table that genai-prices ships."""

from datetime import UTC, datetime, timedelta

from config.models import Model
from config.money import Price, amount


def list_price(model: Model) -> Price | None:
    """The dearest rates of the coming 24 hours, so that a cap holds at any time of day."""
    profile = model.profile
    if profile.free:
        return Price()
    from genai_prices import data_snapshot

    provider, name = profile.listed_as or model.provider, profile.alias_of or model.name
    try:
        _, info = data_snapshot.get_snapshot().find_provider_model(name, None, provider, None)
    except LookupError:
        return None
    now = datetime.now(UTC)
    # The off-peak discount is taken from the peak's price, and a weekend has no peak.
    days = 7 if profile.peak else 1
    hours = [info.get_prices(now + timedelta(hours=hour)) for hour in range(24 * days)]

    def dearest(field: str) -> int | None:
        rates = [rate for prices in hours if (rate := getattr(prices, field, None)) is not None]
        # Higher tiers start at contexts far longer than any request that Wavebook builds.
        return max((amount(getattr(rate, "base", rate)) for rate in rates), default=None)

    fresh, output = dearest("input_mtok"), dearest("output_mtok")
    if fresh is None or output is None:
        return None
    return Price(
        input=fresh,
        cached=dearest("cache_read_mtok") or fresh,
        written=dearest("cache_write_mtok") or fresh,
        # Thinking is counted as output, since not every provider says how much of it there was.
        output=max(output, dearest("output_reasoning_mtok") or 0),
        off_peak_percent=profile.peak.off_peak_percent if profile.peak else 100,
    )
