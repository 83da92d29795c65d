gradus_chapter(PART III ADDS "vector kernels" REQUIRES 09-higher-order 11-training
               KERNELS offer_vector_kernels)
