from ..text.memory cimport Int
