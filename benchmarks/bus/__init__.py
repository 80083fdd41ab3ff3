"""The bus beside its peers, and under mishaps. These need Linux."""
