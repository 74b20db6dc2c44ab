import os
from typing import Any

import schemathesis


def filter_case(context: object, case: Any) -> bool:
    """The fuzzer reuses ids that it has read. It must not revoke the key that it calls with."""
    return bool((case.path_parameters or {}).get("id") != os.environ["OWN_KEY_ID"])


schemathesis.hook(filter_case)
