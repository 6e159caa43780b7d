"""An attribute that is computed when it is first used."""

from functools import cached_property
from typing import Any, TypeVar, overload

_T = TypeVar("_T")


class lazy(cached_property[_T]):
    """`cached_property` without the lock that it has before Python 3.12.

    A process that is forked while another thread holds that lock waits for it for ever. Here two
    threads may both compute the value, and both get the one that was ready first.
    """

    @overload
    def __get__(self, instance: None, owner: type[Any] | None = None) -> "lazy[_T]": ...

    @overload
    def __get__(self, instance: object, owner: type[Any] | None = None) -> _T: ...

    def __get__(self, instance: object, owner: type[Any] | None = None) -> Any:
        if instance is None:
            return self
        return vars(instance).setdefault(str(self.attrname), self.func(instance))
