/**
 * A chat template for SmolLM2, whose own leaves tools out. Calls are in the format that the model was trained on. It has
 * no role for a tool's result, so that becomes a message from the user.
 */
export const SMOLLM2_TEMPLATE = String.raw`{%- set has_system = messages[0].role == 'system' -%}
{{- '<|im_start|>system\n' + (messages[0].content if has_system else 'You are a helpful assistant.') -}}
{%- if tools -%}
{{- '\n\nYou have access to the following tools:\n<tools>' + (tools | tojson) + '</tools>\n\nTo call a tool, answer in this format and with no other text:\n<tool_call>[{"name": "func_name", "arguments": {"argument": "value"}}]</tool_call>' -}}
{%- endif -%}
{{- '<|im_end|>\n' -}}
{%- for message in (messages[1:] if has_system else messages) -%}
{%- if message.role == 'tool' -%}
{{- '<|im_start|>user\nThe tool returned: ' + message.content -}}
{%- else -%}
{{- '<|im_start|>' + message.role + '\n' + (message.content or '') -}}
{%- if message.tool_calls -%}
{{- '<tool_call>[' -}}
{%- for call in message.tool_calls -%}
{{- '{"name": "' + call.function.name + '", "arguments": ' + (call.function.arguments | tojson) + '}' + ('' if loop.last else ', ') -}}
{%- endfor -%}
{{- ']</tool_call>' -}}
{%- endif -%}
{%- endif -%}
{{- '<|im_end|>\n' -}}
{%- endfor -%}
{%- if add_generation_prompt -%}
{{- '<|im_start|>assistant\n' -}}
{%- endif -%}
`;
