gradus_chapter(PART VI ADDS "all-reduce over MPI; a sharded optimiser" REQUIRES 20-gpt
               FASTER_WITH 16-lazy DEMO_LIBRARIES MPI::messages)
