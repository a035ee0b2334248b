# The guard's settings, with their defaults. A saved change is in force within seconds; `port` needs a restart.
version: 1

# balanced; strict, which also asks about what you did not request; or observe, which only records.
# profile: balanced

# The dashboard's port, on 127.0.0.1.
# port: 8780

# How long an approval card waits, from 1 to 600.
# approval_timeout_seconds: 120

# Of cards and block messages: en or zh.
# language: en

# LLM mode sends masked calls that the rules are unsure of to a model. Turn it on with one of:
# llm: deepseek
# llm: { preset: local, model: qwen3 }
