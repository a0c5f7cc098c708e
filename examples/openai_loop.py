"""Play tasks with any model behind an OpenAI-compatible server.

python examples/openai_loop.py BASE_URL MODEL
"""

import sys

from openai import OpenAI

from forth_env import Environment

client, model = OpenAI(base_url=sys.argv[1]), sys.argv[2]

with Environment(tiers=[0, 1]) as env:
    for task_id in env.dataset(limit=3)["task_id"]:
        episode = env.episode(task_id)
        while not episode.done:
            reply = client.chat.completions.create(
                model=model, messages=episode.messages, tools=episode.tools
            )
            episode.step(reply.choices[0].message)
        print(task_id, episode.finish().reward)
