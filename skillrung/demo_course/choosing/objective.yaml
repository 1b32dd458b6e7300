unit: judgement
title: Choosing a structure
description: Weigh the operations that a job needs, and justify the structure that does them most cheaply.
bloom: evaluate
requires: [linked-lists, deques]
modules: [lesson.md, getting-there.md, the-whole-bill.md, low.yaml, medium.yaml, high.yaml, assessment.yaml]
