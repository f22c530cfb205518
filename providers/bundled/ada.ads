package Ada with Pure is
end Ada;
