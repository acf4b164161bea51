"""ChatML, the chat template that Qwen and SmolLM use, without a default system message."""

CHATML_END = "<|im_end|>"
CHATML_TOKENS = ("<|im_start|>", CHATML_END)
CHATML_TEMPLATE = r"""{% for message in messages %}
{{- '<|im_start|>' + message['role'] + '\n' + message['content'] + '<|im_end|>\n' -}}
{% endfor %}
{% if add_generation_prompt %}
{{- '<|im_start|>assistant\n' -}}
{% endif %}"""
