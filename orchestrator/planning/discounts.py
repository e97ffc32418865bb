"""--off-peak and --batch: which models offer them, and at what price."""

from collections.abc import Sequence

from config.errors import InputError
from config.models import Model


def check_schedule(models: Sequence[Model], off_peak: bool | None, batch: bool | None) -> None:
    """Each option applies to those of the models that offer it, and at least one must."""
    names = " or ".join(dict.fromkeys(map(str, models)))
    if off_peak and not any(model.profile.peak for model in models):
        raise InputError(f"--off-peak: no cheap hours are known for {names}; DeepSeek has them")
    if batch and not any(model.profile.batch_percent for model in models):
        raise InputError(f"--batch uses OpenAI's Batch API, which does not serve {names}")


def discounted(model: Model, off_peak: bool | None, batch: bool | None) -> Model:
    """The model at the price that the options would get it for. For estimates only."""
    if batch and model.profile.batch_percent:
        return model.model_copy(update={"price": model.batch_price})
    if off_peak:
        return model.model_copy(update={"price": model.price.scaled(model.price.off_peak_percent)})
    return model
