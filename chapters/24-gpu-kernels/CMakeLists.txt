gradus_chapter(PART VI ADDS "compute shaders: map, reduce, tiled matmul" REQUIRES 16-lazy
               LIBRARIES Vulkan::compute)
