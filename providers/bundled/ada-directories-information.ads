package Ada.Directories.Information is
end Ada.Directories.Information;
