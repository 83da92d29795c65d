gradus_chapter(PART VI ADDS "device=\"gpu\": buffers, queues, training there"
               REQUIRES 21-llama 24-gpu-kernels KERNELS offer_gpu)
