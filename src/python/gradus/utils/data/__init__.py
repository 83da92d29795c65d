"""Examples that are made one at a time. For tensors that are in memory, see `gradus.data` too."""

from gradus.utils.data.dataloader import DataLoader, RandomSampler, default_collate
from gradus.utils.data.dataset import Dataset, Subset, TensorDataset, random_split

__all__ = ["DataLoader", "Dataset", "RandomSampler", "Subset", "TensorDataset"]
__all__ += ["default_collate", "random_split"]
