"""Closes a store's idle connections, since none may be carried across a fork."""

from workers.store.db import Store


def disconnect(store: Store) -> None:
    """The next transaction connects again."""
    for transaction in (store.reading, store.writing):
        with transaction() as session:
            engine = session.get_bind().engine
        # Not inside the transaction, whose own connection would stay open.
        engine.dispose()
