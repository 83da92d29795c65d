gradus_chapter(PART VI ADDS "compute shaders: map, reduce, tiled matmul" REQUIRES 06-reductions
               LIBRARIES Vulkan::compute)
