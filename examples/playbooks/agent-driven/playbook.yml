name: agent-driven
description: Give each function of playbooks/agent-driven/src/math.mjs a page of documentation.
