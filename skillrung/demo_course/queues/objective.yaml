unit: ends
title: Queues
description: Trace a queue, and build one that is quick at both ends from linked nodes or a ring buffer.
bloom: apply
requires: [arrays, linked-lists]
modules: [lesson.md, tickets.md, clock.md, low.yaml, medium.yaml, high.yaml, assessment.yaml]
