"""A whole agent, whose decisions are its tool calls and whose facts are found in their results."""

from collections.abc import Callable, Mapping, Sequence
from typing import cast

from ._connection import STORE_TIMEOUT, Connection
from ._conversation import Conversation
from ._invocation import Invocation
from ._json import without_none
from ._results import Stopped
from ._tool import ToolDecorator, guard_tool

#: The decision that stands for making no call.
NO_CALL = "(no call)"


class Agent:
    """Get one from `Overrule.agent`."""

    def __init__(self, connection: Connection, name: str) -> None:
        self.name = name
        self._connection = connection

    def declare(
        self, *, admin_key: str, acting: Sequence[str] = (), policy: str | None = None, undo_minutes: int | None = None
    ) -> None:
        """Registers the agent, as `defineAgent` does in TypeScript. Do it when you deploy. A repeat changes nothing."""
        spec = {
            "format": 1,
            "name": self.name,
            "agent": without_none({"acting": acting, "undoMinutes": undo_minutes, "tools": []}),
            "decisions": [NO_CALL, *acting],
            "openDecisions": True,
            "policy": policy,
            "impact": "normal",
            **{name: [] for name in ("facts", "parameters", "state", "steps", "limits", "protected")},
        }
        self._connection.request("POST /v1/kinds", {"spec": without_none(spec)}, key=admin_key, timeout=STORE_TIMEOUT)

    def conversation(
        self,
        thread_id: str,
        *,
        messages: Sequence[object] = (),
        state: Mapping[str, object] | None = None,
        subject: str | None = None,
        person: str | None = None,
        teams: Sequence[str] | None = None,
    ) -> Conversation:
        """Opens a conversation, or continues one from its earlier `messages`.

        `messages` are a `Conversation`'s own, or Pydantic AI's, OpenAI's, Anthropic's or LangChain's. Gates trust them
        and `state`, so load both on your server, and never take them from a browser. `subject` is the person that the
        conversation is about, and `person` is the one that the agent works for.
        """
        about = {"state": state, "subject": subject, "person": person, "teams": teams}
        return Conversation(self._connection, self.name, thread_id, messages, about)

    @property
    def current(self) -> Conversation:
        """The conversation whose `with` block this code runs in."""
        return Conversation.current(self.name)

    def tool(
        self,
        *,
        name: str | None = None,
        read_only: bool = False,
        human_in_the_loop: bool = False,
        ignore: Sequence[str] = (),
    ) -> ToolDecorator:
        """Decorates a tool. A stopped call returns `Stopped` and does not run the function.

        A `read_only` tool is a lookup: it is not stored, and it runs while Overrule is down. With `human_in_the_loop`,
        a call that `review` has approved in this conversation passes a gate. `ignore` names the parameters that
        your framework injects, such as a database session. `name` is the model's name for the tool, if that differs.
        """

        def guard(call: Invocation) -> Stopped | Callable[[object], None]:
            return self.current._guard(call, read_only=read_only, human_in_the_loop=human_in_the_loop)

        return cast(ToolDecorator, lambda function: guard_tool(function, name, guard, ignore=ignore))
