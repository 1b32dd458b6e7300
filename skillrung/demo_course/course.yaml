format: 1
slug: linear-data-structures
title: Linear data structures
summary: Arrays, linked lists, stacks, queues and deques in Python. Learn how each works, what it costs, and when to use it.
description: |
  Most programs keep things in a row: lines in a file, moves in a game, jobs waiting for a printer. How you store
  the row decides whether a step takes a moment or grows slower with every item you add.

  This course opens up the two ways to store a sequence, arrays and linked lists, and then builds stacks, queues and
  deques from them. You will trace code, count the work it does, and finish by choosing a structure for a real job.

  You need to be able to read Python with variables, loops, functions and simple classes. Big-O notation is
  explained where it first appears.
language: en
attribution:
  source: The Skillrung project
  licence: MIT
  licence_url: https://opensource.org/license/mit

units:
  - {id: storage, title: Storing a sequence}

misconceptions:
  - {id: index-from-one, title: The first item has index 1}
  - {id: shifting-is-free, title: Inserting or deleting in an array touches only one slot}

objectives:
  - arrays
