unit: storage
title: Arrays
description: Find an item from its index, and count the work that inserting, deleting and growing take.
bloom: apply
modules: [lesson.md, offsets.md, making-room.md, low.yaml, medium.yaml, high.yaml, assessment.yaml]
