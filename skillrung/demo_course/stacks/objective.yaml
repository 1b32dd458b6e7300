unit: ends
title: Stacks
description: Trace pushes, pops and peeks, and use a stack to match brackets and evaluate expressions.
bloom: apply
requires: [arrays]
modules: [lesson.md, undo.md, look-or-take.md, low.yaml, medium.yaml, high.yaml, assessment.yaml]
