"""Reads the tool calls and results in a framework's messages. Nothing else in them is kept or sent."""

from collections.abc import Iterator, Sequence
from typing import Any

from ._json import to_json

#: A message that has one of these below its top level holds calls in a format that is not read.
_CALL_KEYS = frozenset({"tool_calls", "function_call", "functionCall", "toolUse", "toolName"})


def call_message(call_id: object, name: object, arguments: object) -> dict[str, Any]:
    function = {"name": name, "arguments": arguments}
    return {"role": "assistant", "tool_calls": [{"id": call_id, "type": "function", "function": function}]}


def result_message(call_id: object, content: object, failed: bool = False) -> dict[str, Any]:
    return {"role": "tool", "tool_call_id": call_id, "content": content, **({"error": True} if failed else {})}


def _hides_calls(value: object) -> bool:
    if isinstance(value, dict):
        return any((key in _CALL_KEYS and each) or _hides_calls(each) for key, each in value.items())
    return isinstance(value, list) and any(map(_hides_calls, value))


def _read(item: Any) -> Iterator[dict[str, Any]]:
    """`item` is a message, or a part of one."""
    match item:
        # OpenAI's Chat Completions, LangChain and AG-UI, which the runtime reads as they are.
        case {"tool_calls": [_, *_] as calls} | {"toolCalls": [_, *_] as calls}:
            yield {"role": "assistant", "tool_calls": calls}
        case {"role": "tool", "tool_call_id": _} | {"type": "tool", "tool_call_id": _} | {"toolCallId": _, "role": _}:
            yield item
        # Pydantic AI.
        case {"part_kind": "tool-call"}:
            yield call_message(item["tool_call_id"], item["tool_name"], item["args"])
        case {"part_kind": "tool-return" | "retry-prompt" as kind, "tool_name": str()}:
            failed = kind == "retry-prompt" or item.get("outcome", "success") != "success"
            yield result_message(item["tool_call_id"], item["content"], failed)
        # OpenAI's Responses API and Agents SDK.
        case {"type": "function_call"}:
            yield call_message(item["call_id"], item["name"], item["arguments"])
        case {"type": "function_call_output"}:
            yield result_message(item["call_id"], item["output"])
        # Anthropic.
        case {"type": "tool_use"}:
            yield call_message(item["id"], item["name"], item["input"])
        case {"type": "tool_result"}:
            yield result_message(item["tool_use_id"], item.get("content"), bool(item.get("is_error")))
        case {"parts": [*parts]} | {"content": [*parts]}:
            for part in parts:
                yield from _read(part)
        case _ if _hides_calls(item):
            raise ValueError(_UNKNOWN_FORMAT)


_UNKNOWN_FORMAT = (
    "`messages` must be a list of a conversation's own messages, or of Pydantic AI's, OpenAI's, Anthropic's or "
    "LangChain's. Gates would miss the earlier calls in any other format."
)


def read_messages(messages: Sequence[object]) -> list[Any]:
    given = [to_json(message, lambda _: None) for message in messages]
    if not all(isinstance(message, dict) for message in given):
        raise ValueError(_UNKNOWN_FORMAT)
    return [each for message in given for each in _read(message)]
