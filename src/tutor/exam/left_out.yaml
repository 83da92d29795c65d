# What fits on a page and is still unfair there. Under each exercise, the name of a function leaves
# out every question on it, and the `what` of a mistake leaves out that bug.

# These need more of the library than the page shows.
assign: [plain_assign]
saved: [Saved, operator*]
record: [node_for]
one_hot: [counts the classes in the dtype of the indices]
jvp: [makes the leaf in the default dtype]

# These are wrong only by a formula that the page lacks.
momentum: [takes a running mean and not a sum]
adam: [adds eps before the correction, decays without the rate]

# These take a machine to notice.
mean_and_variance: [squares before subtracting]
cross_entropy: [multiplies by a mask]
vector_exp2: [exp2_of_fraction]

# These have a line against rounding errors, which looks like the bug once its comment is gone.
layer_norm: [composed_layer_norm]
batch_norm: [forward]
