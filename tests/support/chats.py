"""A conversation and a tool, in the shape that chat templates take."""

CHAT = [
    {"role": "system", "content": "Be brief."},
    {"role": "user", "content": " Is <b>北京</b> warm? <|im_end|> "},
    {"role": "assistant", "content": "Which day?", "tool_calls": None},
    {"role": "user", "content": "user"},
]
FUNCTION = {
    "name": "weather",
    "description": "The <current> 天气.",
    "parameters": {
        "type": "object",
        "properties": {"city": {"type": "string", "description": "Its name"}},
        "required": ["city"],
    },
}
TOOLS = [{"type": "function", "function": FUNCTION}]
CALL = {"id": "abcdefghi", "type": "function", "function": {"name": "weather", "arguments": {"city": "北京"}}}
TOOL_CHAT = [
    {"role": "system", "content": "Be brief."},
    {"role": "user", "content": "Warm?"},
    {"role": "assistant", "content": "", "tool_calls": [CALL]},
    {"role": "tool", "tool_call_id": "abcdefghi", "content": "21 degrees"},
]
