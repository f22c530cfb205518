package System.Atomic_Operations with Pure is
end System.Atomic_Operations;
