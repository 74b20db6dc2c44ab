import os

import schemathesis


@schemathesis.hook
def filter_case(context, case):
    """The fuzzer reuses ids that it has read. It must not revoke the key that it calls with."""
    return (case.path_parameters or {}).get("id") != os.environ["OWN_KEY_ID"]
