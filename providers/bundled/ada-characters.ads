package Ada.Characters with Pure is
end Ada.Characters;
