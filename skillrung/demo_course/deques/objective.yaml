unit: ends
title: Deques
description: Work at both ends of a sequence, and keep a sliding window of recent items.
bloom: apply
requires: [stacks, queues]
modules: [lesson.md, one-at-a-time.md, full-shelf.md, low.yaml, medium.yaml, high.yaml, assessment.yaml]
