"""From a user's request to a plan: options, what is left to do, the estimate and consent."""
