unit: storage
title: Linked lists
description: Follow and rewire the links between nodes, and say which operations need a walk along the list.
bloom: apply
requires: [arrays]
modules: [lesson.md, treasure-hunt.md, hold-on.md, low.yaml, medium.yaml, high.yaml, assessment.yaml]
